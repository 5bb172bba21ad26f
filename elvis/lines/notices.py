"""What the microphone's line says for itself, outside any dialogue."""

import sys

from elvis.errors import ElvisError
from elvis.mail.store import MailError, Trouble

YES = "Yes?"
SOUND_IS_BACK = "I can hear you again."
NO_MICROPHONE = "I have lost the microphone. Please plug it in."
NO_LOUDSPEAKER = "I have lost the headset or loudspeaker. Please plug it in."
MAIL_IS_BACK = "I can reach your mail again."


def ready(phrase: str) -> str:
    return f'Say "{phrase}" when you need me.'


def mute_microphone() -> str:
    notice = (
        "I get no sound at all from your microphone. Check that it is plugged in, and not muted."
    )
    if sys.platform != "darwin":
        return notice
    return (
        f"{notice} Then allow your terminal to use it: in System Settings, under Privacy and "
        "Security, Microphone."
    )


def outage(trouble: Trouble, account: str = "") -> str:
    whose = f"your {account} account" if account else "your mail"
    if trouble is Trouble.UNREACHABLE:
        return f"I cannot reach {whose}. The network may be down. I will keep trying."
    return f"I cannot get into {whose}. The password or the settings may have changed."


def about(error: BaseException) -> str:
    if isinstance(error, MailError) and error.trouble is Trouble.UNREACHABLE:
        return outage(error.trouble)
    return (
        str(error) if isinstance(error, ElvisError) else "Something went wrong. Please try again."
    )
