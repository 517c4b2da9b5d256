"""Where the book is published. No address is written down, so that a fork gets its own."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# Colab opens only what is in a branch. The workflow keeps the site's notebooks in this one.
COLAB_BRANCH = "published-notebooks"
# Only the owner and the name are taken from an address, never a password or a path.
ON_GITHUB = re.compile(
    r"(?:(?:https?|ssh|git)://)?(?:[^/]*@)?(?:www\.|ssh\.)?github\.com(?::\d+/|[:/]/?)"
    r"(?P<owner>[\w-]+)/(?P<name>[\w.-]+?)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)


@dataclass(frozen=True)
class Repository:
    owner: str
    name: str
    commit: str | None = None  # None is the newest on the default branch

    @property
    def requirement(self) -> str:
        """For pip. Never the bare name, which on a public index is not ours."""
        # An archive needs no git on the reader's machine, and carries no history.
        address = f"https://github.com/{self.owner}/{self.name}"
        return f"wsdlib @ {address}/archive/{self.commit or 'HEAD'}.zip"

    @property
    def pages(self) -> str:
        """GitHub redirects from here to a custom domain, if there is one."""
        host = f"{self.owner.lower()}.github.io"
        return f"https://{host}" + (
            "" if self.name.lower() == host else f"/{self.name}"
        )

    def colab(self, path: str) -> str:
        branch = f"{self.owner}/{self.name}/blob/{COLAB_BRANCH}"
        return f"https://colab.research.google.com/github/{branch}/{path}"

    def binder(self, path: str) -> str:
        version = f"{self.owner}/{self.name}/{self.commit or 'HEAD'}"
        return f"https://mybinder.org/v2/gh/{version}?urlpath=notebooks/{path}"


def find(root: Path) -> Repository | None:
    if name := os.environ.get("GITHUB_REPOSITORY"):
        server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
        address, commit = f"{server}/{name}", os.environ.get("GITHUB_SHA")
    else:
        address, commit = _origin(root), None  # this commit may not have been pushed
    found = ON_GITHUB.fullmatch(address)
    return Repository(found["owner"], found["name"], commit) if found else None


def _origin(root: Path) -> str:
    if not (root / ".git").exists():  # or git would answer for a folder above
        return ""
    command = ["git", "config", "--get", "remote.origin.url"]
    return subprocess.run(
        command, cwd=root, capture_output=True, encoding="utf-8"
    ).stdout.strip()
