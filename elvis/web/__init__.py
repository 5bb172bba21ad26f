"""The web side: the call page, Twilio's endpoints, health and metrics."""
