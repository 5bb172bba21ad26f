"""The applications: states and actions on the dialogue engine."""
