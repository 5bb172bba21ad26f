"""A server's folders, under the names that a caller would say."""

from imapclient import IMAPClient

from elvis.mailbox.stores import source
from elvis.mailbox.stores.imap.connection import Connection

# RFC 6154. Gmail archives by moving a message to the folder of all mail.
_SPECIAL_USE = {
    "archive": (b"\\archive", b"\\all"),
    "trash": (b"\\trash",),
    "drafts": (b"\\drafts",),
    "sent": (b"\\sent",),
}


class Folders:
    """Listed once a call, so that a name keeps its meaning."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._paths: dict[str, str] = {}
        self._flags: dict[str, set[bytes]] = {}

    def names(self) -> list[str]:
        if not self._paths:
            self._connection.run(self._list)
        return list(self._paths)

    def named(self, written: str) -> str:
        """The name of a folder as a URL gives it: its path or its name, in any case."""
        for name in self.names():
            path = source.readable_name(self._paths[name])
            if written.casefold() in {name.casefold(), path.casefold()}:
                return name
        raise source.no_folder(written, self.names())

    def path(self, name: str) -> str:
        if name not in self.names():
            raise source.no_folder(name, self.names())
        return self._paths[name]

    def special(self, purpose: str) -> str:
        names = self.names()
        is_gmail = self._connection.run(lambda client: client.has_capability("X-GM-EXT-1"))
        for flag in _SPECIAL_USE[purpose][: 1 + is_gmail]:
            for name in names:
                if flag in self._flags.get(self._paths[name], ()):
                    return name
        return source.usual_folder(purpose, names) or self._create(source.USUAL_NAMES[purpose][0])

    def _list(self, client: IMAPClient) -> None:
        steps = {}
        for flags, delimiter, given in client.list_folders():
            path = given if isinstance(given, str) else given.decode(errors="replace")
            self._flags[path] = {flag.lower() for flag in flags}
            if path.isascii() and not self._flags[path] & {b"\\noselect", b"\\nonexistent"}:
                levels = path.split(delimiter.decode()) if delimiter else [path]
                steps[path] = list(map(source.readable_name, levels))
        self._paths = source.short_names(steps)

    def _create(self, name: str) -> str:
        def create(client: IMAPClient) -> str:
            own = client.namespace().personal if client.has_capability("NAMESPACE") else None
            path = (own[0][0].decode() if own else "") + name
            if not client.folder_exists(path):
                client.create_folder(path)
                client.subscribe_folder(path)
            return path

        self._paths[name] = self._connection.run(create)
        return name
