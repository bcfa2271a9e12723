"""What a worker or a client needs to call the coordinator."""

import os
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Access:
    url: str
    certificate: bytes = field(repr=False)
    # Kept out of whatever Dask logs about a task.
    token: str = field(repr=False)

    def environment(self, scratch: Path) -> dict[str, str]:
        """Other users can read a command line, but not an environment."""
        authority = scratch / "authority.pem"
        authority.write_bytes(self.certificate)
        return os.environ | {
            "HIPTRIX_COORDINATOR": self.url,
            "HIPTRIX_TLS_CA": str(authority),
            "HIPTRIX_TOKEN": self.token,
        }
