"""Install Chromium for the tests, unless it is on PATH: Debian's as root, or else Playwright's."""

import os
import shutil
import subprocess
import sys

if shutil.which("chromium"):
    sys.exit()
if shutil.which("apt-get") and os.geteuid() == 0:
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    install = ["apt-get", "install", "-qqy", "--no-install-recommends", "chromium"]
    subprocess.run([*install, "fonts-dejavu-core"], check=True, stdout=subprocess.DEVNULL)
else:
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
