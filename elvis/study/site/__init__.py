"""The pages of a study, for participants and the researcher, served beside ELVIS's lines."""
