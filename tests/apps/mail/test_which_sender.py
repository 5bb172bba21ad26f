def test_a_name_alone_may_be_a_stranger_s(call):
    """Otherwise the recogniser must choose among the listed names, and takes Tom for Tim."""
    caller = call(initiative="system")
    caller.say("read", "sender")
    assert caller.conversation.grammar.start.open
    assert caller.say("Tim") == "You have nothing from Tim."
