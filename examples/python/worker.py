"""A Streams worker that loses nothing: it acknowledges last, reclaims, and keeps dead letters."""

import json
import os
import sys

import redis

STREAM = os.environ["WAYBILL_TOPIC"]
GROUP = os.environ["WAYBILL_GROUP"]
CONSUMER = os.environ["WAYBILL_CONSUMER"]
DEAD_LETTERS = "orders-dead"
BATCH = 50
CLAIM_AFTER_MS = 2000
MOST_DELIVERIES = 5

server = redis.Redis(os.environ["WAYBILL_HOST"], int(os.environ["WAYBILL_PORT"]), decode_responses=True)


def process(fields):
    if fields["type"] != "order-placed":
        raise ValueError(f"unknown type {fields['type']}")
    order = json.loads(fields["payload"])
    # These two lines are all that Waybill asks for, beside "ready".
    print("handled", order["orderId"], flush=True)
    sys.stdin.readline()


def deliveries(entry_id):
    pending = server.xpending_range(STREAM, GROUP, entry_id, entry_id, 1)
    return pending[0]["times_delivered"] if pending else 0


def work(entries):
    for entry_id, fields in entries:
        try:
            process(fields)
        except (KeyError, ValueError) as problem:
            print(entry_id, "failed:", repr(problem), file=sys.stderr)
            if deliveries(entry_id) < MOST_DELIVERIES:
                continue  # It stays pending, and XAUTOCLAIM brings it round again.
            server.xadd(DEAD_LETTERS, {**fields, "reason": repr(problem)})
        server.xack(STREAM, GROUP, entry_id)


try:
    server.xgroup_create(STREAM, GROUP, id="0", mkstream=True)
except redis.ResponseError as error:
    if "BUSYGROUP" not in str(error):
        raise
print("ready", flush=True)

cursor = "0-0"
while True:
    cursor, abandoned, *_ = server.xautoclaim(STREAM, GROUP, CONSUMER, CLAIM_AFTER_MS, cursor, count=BATCH)
    work(abandoned)
    for _, fresh in server.xreadgroup(GROUP, CONSUMER, {STREAM: ">"}, count=BATCH, block=200):
        work(fresh)
