"""nginx on loopback, from deploy/nginx.conf with only its ports and paths changed."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import ROOT, free_port, wait_for

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
REPLICA = (sys.executable, "-m", "chalkstep", "--base-path", "chalkstep", "--port")


def configuration(folder: Path, https: int, replicas: tuple[int, int]) -> str:
    site = (ROOT / "deploy" / "nginx.conf").read_text(encoding="utf-8")
    changes = {
        "listen 443": f"listen 127.0.0.1:{https}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        ":8501 ": f":{replicas[0]} ",
        ":8502 ": f":{replicas[1]} ",
        "/etc/ssl/chalkstep": str(folder),
        "/var/lib/nginx/chalkstep": str(folder / "cache"),
    }
    for shipped, local in changes.items():
        assert shipped in site, shipped
        site = site.replace(shipped, local)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    main = f"daemon off; pid {folder / 'pid'}; events {{ worker_connections 2048; }}"
    return f"{main} http {{ access_log off; {temporary}\n{site}}}"


@contextmanager
def nginx(replicas: tuple[int, int]) -> Iterator[str]:
    """The address of the app behind it. Its certificate is self-signed."""
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)  # for the workers, which give up root
        signing = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
        subprocess.run(["openssl", *signing.split()], cwd=folder, check=True, capture_output=True)
        (folder / "nginx.conf").write_text(configuration(folder, port, replicas), encoding="utf-8")
        with subprocess.Popen([str(NGINX), "-e", folder / "errors", "-c", folder / "nginx.conf"]) as process:
            try:
                wait_for(port, process)
                yield f"https://127.0.0.1:{port}/chalkstep"
            finally:
                process.terminate()
