"""moto's server, mended so that executions can overlap and retry sooner, and objects uploaded in parts read back."""

import copy
import functools
import time
from types import SimpleNamespace

import boto3
from moto.s3.models import FakeMultipart
from moto.server import main
from moto.stepfunctions.models import StateMachine
from moto.stepfunctions.parser.asl.component.common.retry import retrier_decl
from moto.stepfunctions.parser.asl.utils import json_path

# StartExecution deep-copies the machine and, through it, every other execution, whose locks cannot be copied.
StateMachine.__deepcopy__ = lambda machine, memo: copy.copy(machine)
# Each task makes a client in its own thread, which is safe only once the default session has made one.
boto3.client("lambda", region_name="us-east-1")
retrier_decl.time = SimpleNamespace(sleep=lambda seconds: time.sleep(seconds / 20))
# Otherwise half of moto's time goes to building a parser for each path that a state reads.
json_path.parse = functools.cache(json_path.parse)

complete = FakeMultipart.complete


def complete_as_s3_does(upload, body):
    """A checksum of the parts' checksums ends in the number of parts, as the ETag does. Else the SDK takes it for the object's."""
    value, etag, checksum = complete(upload, body)
    return value, etag, checksum and f"{checksum}-{etag.rsplit('-', 1)[1]}"


FakeMultipart.complete = complete_as_s3_does

main()
