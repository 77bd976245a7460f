"""Chalkstep installed away from the checkout. Its dependencies are borrowed from this environment."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from benchmarks.harness import ROOT, server
from tests.browser.acting import narration

PIP = (sys.executable, "-m", "pip", "--quiet")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def built_wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv*", "node_modules", ".*_cache"))
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_it_serves_the_demos(visit, tmp_path, source):
    environment = tmp_path / "environment"
    venv.create(environment)
    paths = sysconfig.get_paths(vars={"base": environment, "platbase": environment})
    packages, python = environment / paths["purelib"], shutil.which("python", path=paths["scripts"])
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    subprocess.run([python, *PIP[1:], "install", *OFFLINE, source(tmp_path / "source")], check=True)
    assert {path.name for path in packages.iterdir() if "." not in path.name} == {"chalkstep"}

    with server((shutil.which("chalkstep", path=paths["scripts"]), "--port"), folder=tmp_path) as site:
        page = visit(f"{site}/perceptron")
        page.keyboard.press("End")
        assert "11 FIXes" in narration(page)
        assert page.locator(".plane .point").count() == 4
        page.close()
