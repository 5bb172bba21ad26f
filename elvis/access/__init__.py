"""Who gets in: the people whom a server knows, their PINs and links, and the gate that asks."""
