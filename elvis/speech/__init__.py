"""Recognisers and voices behind two small protocols, and the spoken forms of text."""
