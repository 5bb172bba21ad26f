"""Reads the log as the learners need it: which calls count, their rewards and their choices."""
