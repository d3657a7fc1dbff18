#!/usr/bin/env python3
"""Holds a semaphore at red until the train stands before it, and then clears it.

It needs pyzmq. docs/link.md has the protocol.

    python3 testdata/programs/dispatcher.py [ADDRESS [SEMAPHORE]] &
    mechanik replay testdata/demo --link tcp://127.0.0.1:5555 --pace 20
"""

import struct
import sys
import time

import zmq

ADDRESS = sys.argv[1] if len(sys.argv) > 1 else "tcp://127.0.0.1:5555"
SEMAPHORE = int(sys.argv[2]) if len(sys.argv) > 2 else 3
EVENT = struct.pack(">i", 2)

socket = zmq.Context().socket(zmq.ROUTER)
socket.bind(ADDRESS)
print("listening on", socket.last_endpoint.decode(), flush=True)
train, *_greeting = socket.recv_multipart()


def receive():
    """The parts of the next message. The program ends when the run does."""
    _, *parts = socket.recv_multipart()
    if parts == [EVENT, b"run_ended"]:
        sys.exit()
    return parts


def await_event(name):
    while receive() != [EVENT, name.encode()]:
        pass
    print(name, flush=True)


def run_event(name):
    socket.send_multipart([train, EVENT, name.encode()])
    await_event(name)  # Its echo says that it ran.


def speed():
    """In m/s. It asks with frame 6, since frame 7 can be read without protobuf."""
    socket.send_multipart([train, b"EU07" + struct.pack("<i", 6) + b"\x06player\0"])
    while not (frame := receive()[0]).startswith(b"EU07" + struct.pack("<i", 7)):
        pass
    return struct.unpack_from("<i8f", frame, 8)[5]


run_event(f"sem{SEMAPHORE}_stop")
if SEMAPHORE > 1:
    await_event(f"sem{SEMAPHORE - 1}_passed")
while speed() > 0:
    time.sleep(0.1)
run_event(f"sem{SEMAPHORE}_clear")
while True:
    receive()
