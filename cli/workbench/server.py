"""Starts the workbench on a folder."""

import gc
import os
import secrets
import socket
import webbrowser
from importlib import import_module
from pathlib import Path
from threading import Thread

import click
import uvicorn
from fastapi import FastAPI
from filelock import FileLock, Timeout
from nicegui import app, ui

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.atomic_write import os_errors
from evenkeel.simcore.files.confinement import confine_to, confined
from evenkeel.simcore.files.writing import LOCK, user_path

from . import ask, browse, decks, play, result, side_by_side, watch
from .frame import ICON, add_assets, report_fault
from .guard import LOOPBACK, MAX_BODY_BYTES, Guard
from .jobs import JOBS
from .records import HOME

PAGES = {
    "/": ask.page,
    "/browse": browse.page,
    "/result": result.page,
    "/compare": side_by_side.page,
    "/decks": decks.page,
    "/watch": watch.page,
    "/play": play.page,
}
RECONNECT_SECONDS = 30
COLLECT_EVERY = 10_000


def _enter(folder: Path) -> FileLock:
    """Work in the folder, so that every command shown can be run from it, and be its only workbench."""
    with os_errors(f"work in {folder}", "Name another folder.", InputError):
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        confine_to(Path())
        confined(HOME / LOCK, to_write=True).parent.mkdir(exist_ok=True)
        try:
            (lock := FileLock(HOME / LOCK, timeout=0)).acquire()
        except Timeout:
            raise InputError(f"Another workbench is open on {Path.cwd()}. Use that one, or stop it first.") from None
    return lock


def _shorten_pauses() -> None:
    """Collect often and leave the libraries out of it, so that no move waits long for the collector."""
    import_module("evenkeel.simcore.jit.compiler")
    gc.collect()
    gc.freeze()
    gc.set_threshold(COLLECT_EVERY)


def _site(token: str) -> FastAPI:
    for path, page in PAGES.items():
        ui.page(path)(page)
    app.get("/report")(result.report_file)
    app.on_startup(JOBS.start)
    app.on_startup(_shorten_pauses)
    app.on_shutdown(JOBS.close)
    app.on_exception(report_fault)
    add_assets()
    site = FastAPI(openapi_url=None)
    ui.run_with(
        site,
        mount_path=f"/{token}",
        title="Evenkeel",
        favicon=ICON,
        language="en-US",
        tailwind=False,
        reconnect_timeout=RECONNECT_SECONDS,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return site


def serve(folder: Path, port: int, *, opens_browser: bool) -> None:
    with os_errors(f"listen on port {port}", "Give `port=` another, or leave it out.", InputError):
        listener = socket.create_server((LOOPBACK, port))
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    with listener, _enter(user_path(folder)):
        guard = Guard(_site(token), token, port)
        click.echo(f"The workbench on {Path.cwd()} is at\n\n  http://{LOOPBACK}:{port}/{token}/\n\nCtrl-C stops it.")
        if opens_browser:
            Thread(target=webbrowser.open, args=[f"http://{LOOPBACK}:{port}/{guard.ticket}"], daemon=True).start()
        config = uvicorn.Config(guard, log_level="warning", ws_max_size=MAX_BODY_BYTES, timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])
