import atexit
import os
import shutil
import tempfile

os.environ["HIBON_DATA"] = tempfile.mkdtemp(prefix="hibon-test-")
atexit.register(shutil.rmtree, os.environ["HIBON_DATA"], ignore_errors=True)

from curation.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Tests in this process run jobs with the `run_jobs` fixture, so nothing reads the messages.
REDIS_URL = "memory://"
WHITENOISE_AUTOREFRESH = True
# Every test comes from one address.
API_ANONYMOUS_RATE = 0
