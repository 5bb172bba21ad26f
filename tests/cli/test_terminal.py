from elvis.cli.terminal import LiveView
from elvis.dialogue.prompt import Kind, Prompt, Sentence


def test_mail_is_shown_as_plain_text(capsys):
    with LiveView() as view:
        view.on_prompt(Prompt("s", Kind.INITIAL, (Sentence("[red]Hi[/x] :cat: \x1b[2J"),)))
    assert capsys.readouterr().out == "ELVIS: [red]Hi[/x] :cat: [2J\n"
