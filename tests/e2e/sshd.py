"""A real sshd on loopback, whose configuration, keys and home all lie in a sandbox."""
from __future__ import annotations

import os
import pwd
import shutil
import socket
import subprocess
from pathlib import Path
from typing import Any

from sandbox import PROGRAM, Sandbox
from terminal import Terminal, wait_until


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Sshd:
    """It allows all that a usual one does, and gives a session none of the host's environment."""

    def __init__(self, box: Sandbox) -> None:
        self.box, self.folder, self.port = box, box.home / "sshd", free_port()
        self.folder.mkdir()
        host_key = self.make_key("host")
        (self.folder / "known").write_text(f"[127.0.0.1]:{self.port} {host_key.read_text()}")
        kept = " ".join(f"{name}={box.env[name]}"
                        for name in ("SANDBOX", "ASAN_OPTIONS", "UBSAN_OPTIONS"))
        (self.folder / "config").write_text(f"""
            ListenAddress 127.0.0.1:{self.port}
            HostKey {self.folder}/host
            AuthorizedKeysFile {box.home}/.ssh/authorized_keys
            AuthenticationMethods publickey
            PidFile none
            StrictModes no
            PermitUserRC no
            Subsystem sftp internal-sftp
            SetEnv HOME={self.folder} PATH=/nowhere {kept}
            """)
        program = shutil.which("sshd", path=os.environ["PATH"] + ":/usr/sbin:/usr/local/sbin")
        assert program, "sshd is missing; scripts/test installs it"
        log = self.folder / "log"
        log.touch()
        argv = [program, "-D", "-f", str(self.folder / "config"), "-E", str(log)]
        if os.getuid() == 0:  # Debian's sshd then wants this empty folder, as its service makes it.
            os.makedirs("/run/sshd", 0o755, exist_ok=True)
        self.process = subprocess.Popen(argv, env=box.env, stdin=subprocess.DEVNULL)
        wait_until(lambda: "Server listening" in log.read_text(), log.read_text)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def make_key(self, name: str) -> Path:
        """Returns the public half."""
        made = self.box.run("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", self.folder / name)
        assert made.returncode == 0, made.stderr
        return self.folder / f"{name}.pub"

    def authorize(self, line: str) -> None:
        with open(self.box.home / ".ssh/authorized_keys", "a") as keys:
            keys.write(line)

    def invite(self, name: str, program: Any = PROGRAM) -> None:
        invited = self.box.run(program, "invite", "--add", name, self.make_key(name))
        assert invited.returncode == 0, invited.stderr

    def options(self, name: str) -> list[str]:
        """For ssh, scp and sftp, to come as that friend."""
        return ["-F", os.devnull, "-i", str(self.folder / name)] + [f"-o{option}" for option in (
            f"Port={self.port}", f"User={pwd.getpwuid(os.getuid()).pw_name}", "BatchMode=yes",
            f"UserKnownHostsFile={self.folder}/known", "IdentitiesOnly=yes", "IdentityAgent=none")]

    def ssh(self, name: str, *flags: str, term: str = "xterm", **options: Any) -> Terminal:
        return self.box.start("ssh", *self.options(name), *flags, "127.0.0.1", **options,
                              env={**self.box.env, "TERM": term})
