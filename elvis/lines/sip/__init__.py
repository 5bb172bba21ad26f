"""SIP over UDP, with G.711 over RTP. aiosipua reads and writes the messages.

Its own user agent is not used: it answers a repeated INVITE with an error, sends BYE and REGISTER
only once, and knows no INFO.
"""
