"""Starts the Streamlit server with the bundled settings, from any folder."""

from streamlit.web import cli

from summarizers.bundled import ROOT


def launch(host: str, port: int | None, names: list[str], open_browser: bool) -> None:
    options = [f"--server.address={host}", *(f"--server.allowedHosts={name}" for name in names)]
    options += [f"--server.port={port}"] * bool(port) + ["--server.headless=true"] * (not open_browser)
    cli.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit", standalone_mode=False)
