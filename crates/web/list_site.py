"""The last step of scripts/build-site: list_site.py SITE DATA_FILE...

It adds the data files, lists each file and its digest in files.json, and stamps the service worker.
"""

import base64
import hashlib
import json
import sys
from pathlib import Path


def integrity(contents: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(contents).digest()).decode()


def main(site: Path, data_files: list[Path]) -> None:
    worker = site / "service-worker.js"
    app = {
        file.name: {"path": file.name, "integrity": integrity(file.read_bytes())}
        for file in sorted(site.iterdir())
        if file != worker
    }
    data = {}
    (site / "data").mkdir()
    for file in data_files:
        contents = file.read_bytes()
        # Named by its contents, so that a new version of the site keeps what has not changed.
        path = f"data/{hashlib.sha256(contents).hexdigest()[:12]}-{file.name}"
        (site / path).write_bytes(contents)
        data[file.name] = {"path": path, "integrity": integrity(contents)}
    listing = json.dumps({"app": app, "data": data}).encode()
    (site / "files.json").write_bytes(listing)
    worker.write_text(worker.read_text().replace('"unbuilt"', json.dumps(integrity(listing))))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
