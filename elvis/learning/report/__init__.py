"""What `elvis learn` hands over: text, JSON, a policy file and an HTML page."""
