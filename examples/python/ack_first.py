"""A Streams worker that is wrong on purpose: it acknowledges a batch before it handles it."""

import json
import os
import sys

import redis

stream, group = os.environ["WAYBILL_TOPIC"], os.environ["WAYBILL_GROUP"]
server = redis.Redis(os.environ["WAYBILL_HOST"], int(os.environ["WAYBILL_PORT"]), decode_responses=True)
print("ready", flush=True)

while True:
    for _, entries in server.xreadgroup(group, os.environ["WAYBILL_CONSUMER"], {stream: ">"}, count=50, block=200):
        server.xack(stream, group, *(entry_id for entry_id, _ in entries))
        for _, fields in entries:
            print("handled", json.loads(fields["payload"])["orderId"], flush=True)
            sys.stdin.readline()
