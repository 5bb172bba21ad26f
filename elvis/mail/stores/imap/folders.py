"""A server's folders: their names and purposes."""

from collections.abc import Mapping

from elvis.mail.store import Place
from elvis.mail.stores import source
from elvis.mail.stores.folder_names import readable_name, short_names, usual_places
from elvis.mail.stores.imap.client import Client
from elvis.mail.stores.imap.connection import Connection

# RFC 6154.
_SPECIAL_USE = {f"\\{place}".encode(): place for place in Place}
_GMAIL_TOPS = ("[Gmail]/", "[Google Mail]/")


class Folders:
    """The folders by name. They are listed once a call, so that a name keeps its meaning."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._paths: dict[str, str] = {}
        self._marked: dict[Place, str] = {}
        self.all_mail = ""
        """The path of Gmail's folder of all mail, which serves as its archive."""

    def names(self) -> list[str]:
        if not self._paths:
            self._connection.run(self._list)
        return list(self._paths)

    def named(self, written: str) -> str:
        """The name of a folder as a URL gives it: its path or its name, in any case."""
        for name in self.names():
            path = readable_name(self._paths[name])
            if written.casefold() in {name.casefold(), path.casefold()}:
                return name
        raise source.no_folder(written, self.names())

    def path(self, name: str) -> str:
        if name not in self.names():
            raise source.no_folder(name, self.names())
        return self._paths[name]

    def places(self) -> Mapping[Place, str]:
        return usual_places(self.names()) | self._marked

    def create(self, name: str) -> str:
        def create(client: Client) -> str:
            own = client.namespace().personal if client.has_capability("NAMESPACE") else None
            path = (own[0][0].decode() if own else "") + name
            if not client.folder_exists(path):
                client.create_folder(path)
                client.subscribe_folder(path)
            return path

        self._paths[name] = self._connection.run(create)
        return name

    def _list(self, client: Client) -> None:
        steps, flags = {}, {}
        for given_flags, delimiter, given in client.list_folders():
            path = given.decode(errors="replace") if isinstance(given, bytes) else str(given)
            flags[path] = {flag.lower() for flag in given_flags}
            if path.isascii() and not flags[path] & {b"\\noselect", b"\\nonexistent"}:
                levels = path.split(delimiter.decode()) if delimiter else [path]
                steps[path] = list(map(readable_name, levels))
        self._paths = short_names(steps)
        for name, path in self._paths.items():
            # Elsewhere the folder of all mail is only a view, into which nothing can be moved.
            is_gmail = path.startswith(_GMAIL_TOPS) or client.has_capability("X-GM-EXT-1")
            if is_gmail and (b"\\all" in flags[path] or name == "All Mail"):
                self.all_mail, self._marked[Place.ARCHIVE] = path, name
            for flag in flags[path] & _SPECIAL_USE.keys():
                self._marked.setdefault(_SPECIAL_USE[flag], name)
