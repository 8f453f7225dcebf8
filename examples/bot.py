#!/usr/bin/env python3
"""Plays any game type over UDP, with random valid input: bot.py URL GAME [SECONDS]. It follows docs/protocol.md."""

import io
import json
import random
import socket
import struct
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import urlopen

FORMATS = {"u8": ">B", "i8": ">b", "u16": ">H", "i16": ">h", "i32": ">i"}


class Reader(io.BytesIO):
    bits: list[bool] = []

    def take(self, form: str) -> Any:
        self.bits = []  # Only adjacent booleans share a byte.
        return struct.unpack(form, self.read(struct.calcsize(form)))[0]

    def varint(self, high: int = 0) -> int:
        byte = self.take(">B")
        return self.varint(high << 7 | byte & 127) if byte > 127 else high << 7 | byte

    def subject(self) -> int:
        entity, owned = divmod(self.varint(), 2)
        if owned:
            self.varint()
        return entity

    def value(self, codec: dict) -> Any:
        match codec["type"]:
            case "int": return self.take(FORMATS[codec["wire"]])
            case "float": return self.take(">f")
            case "string": return self.take(f"{self.take('>H')}s").decode()
            case "enum": return codec["values"][self.take(">B")]
            case "optional": return self.value(codec["of"]) if self.value({"type": "bool"}) else None
            case "list": return [self.value(codec["of"]) for _ in range(self.take(">B" if codec["max"] < 256 else ">H"))]
            case "struct": return {field["name"]: self.value(field["codec"]) for field in codec["fields"]}
            case "entity" | "player": return self.varint()
        if not self.bits:
            byte = self.take(">B")
            self.bits = [bool(byte >> i & 1) for i in range(8)]
        return self.bits.pop(0)


def invent(codec: dict) -> list[bytes | bool]:
    """A random value, as bytes and booleans. Lists and strings are empty, and a reference names entity 1."""
    match codec["type"]:
        case "int": return [struct.pack(FORMATS[codec["wire"]], random.randint(codec["min"], codec["max"]))]
        case "float": return [struct.pack(">f", random.uniform(codec["min"], codec["max"]))]
        case "bool": return [random.random() < 0.5]
        case "enum": return [bytes([random.randrange(len(codec["values"]))])]
        case "optional": return [True, *invent(codec["of"])]
        case "struct": return [part for field in codec["fields"] for part in invent(field["codec"])]
        case "entity" | "player": return [b"\1"]
    return [b"\0" if codec["type"] == "list" and codec["max"] < 256 else b"\0\0"]


def pack(parts: list[bytes | bool]) -> bytes:
    out, used = bytearray(), 0
    for part in parts:
        if isinstance(part, bytes):
            out, used = out + part, 0
            continue
        if used % 8 == 0:
            out.append(0)
        out[-1] |= part << used % 8
        used += 1
    return bytes(out)


def apply(messages: bytes, schema: dict, world: dict, events: dict) -> None:
    """Keeps records by (entity, component, chunk), and events by number, which drops their repeats."""
    data = Reader(messages)
    while header := data.read(3):
        system, function, _player = header
        if (system, function) == (0, 1):
            number, event, _entity = data.take(">H"), schema["events"][data.take(">B")], data.subject()
            events[number] = (event["name"], data.value(event["codec"]))
        elif (system, function) == (0, 2):
            data.take(">b")  # Timing is for clients that predict.
        else:
            sent = next(c for c in schema["components"] if (c["system"], c["function"]) == (system, function & 127))
            codec = sent["codec"]
            for _ in range(data.take(">B")):
                entity, chunk = data.subject(), data.take(">B") if codec["type"] == "grid" else None
                if function > 127:
                    world.pop((entity, sent["name"], chunk), None)
                elif chunk is None:
                    world[entity, sent["name"], chunk] = data.value(codec)
                else:
                    cells = min(codec["chunk"], codec["width"] * codec["height"] - chunk * codec["chunk"])
                    world[entity, sent["name"], chunk] = data.read(cells * (2 if codec["max"] > 255 else 1))


def play(url: str, game: str, seconds: str = "inf") -> None:
    url = url.rstrip("/")
    seat = json.load(urlopen(f"{url}/api/game-types/{game}/join", json.dumps({"name": "Python", "protocol": 1}).encode()))
    schema = json.load(urlopen(urljoin(f"{url}/", seat["schemaUrl"])))
    family, kind, _, _, address = socket.getaddrinfo(seat["host"], seat["port"], type=socket.SOCK_DGRAM)[0]
    link = socket.socket(family, kind)
    link.connect(address)
    link.settimeout(0.2)
    user, key = struct.pack(">I", seat["userId"]), b""
    out = (user + b"\0" + bytes.fromhex(seat["ticket"])).ljust(64, b"\0")
    world: dict = {}
    events: dict = {}
    held: list[bytes] = []
    sequence = newest = before = tick = played = 0
    heard = time.monotonic()
    while time.monotonic() - heard < 10:
        if key and played >= float(seconds) * schema["tickRate"]:
            out = user + b"\2" + key
        elif key:
            sequence = (sequence + 1) % 65536
            out = user + b"\1" + key + struct.pack(">HHI", sequence, newest, before)
            out += b"".join(struct.pack(">3xBH", index, tick) + value for index, value in enumerate(held))
        link.send(out)
        try:
            packet = link.recv(1200)
        except TimeoutError:
            continue
        if packet[0] in (1, 2):
            break
        if packet[0] == 0 and not key:
            key = packet[10:18]
        elif packet[0] == 0 and 0 < (gap := (int.from_bytes(packet[1:3], "big") - newest) % 65536) < 32768:
            newest, tick = struct.unpack(">HH", packet[1:5])
            before, heard = (before << 1 | 1) << gap - 1 & 0xFFFFFFFF, time.monotonic()
            apply(packet[7:], schema, world, events)
            played += world.get((0, "match", None), {}).get("phase") == "running"
            if played % 15 == 1:  # Decide here. This bot only rolls dice.
                held = [pack(invent(accepted["codec"])) for accepted in schema["inputs"]]
    me = world.get((0, "you", None), {}).get("player")
    mine = {name: value for (entity, name, chunk), value in world.items() if entity == me and chunk is None}
    print(json.dumps({"ticks": played, "me": mine, "events": list(events.values())}))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    try:
        play(*sys.argv[1:])
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
