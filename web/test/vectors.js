/**
 * Runs docs/vectors.json through the SDK at this URL, and returns a {name, actual, expected} for each check. It has
 * no static import, so that Chromium can be handed this same text.
 */
export async function runVectors(vectors, sdkUrl) {
  const [{ Reader }, { decode, encode }, packets, { Inbox }, { Replica }] = await Promise.all(
    ["bytes", "codec", "packets", "inbox", "replica"].map((name) => import(`${sdkUrl}${name}.js`)),
  );
  const bytes = (hex) => Uint8Array.from(hex.match(/\w\w/g), (pair) => Number.parseInt(pair, 16));
  const checks = [];
  const check = (name, actual, expected) => checks.push({ name, actual, expected });
  const checkBytes = (name, actual, hex) => check(name, [...actual], [...bytes(hex)]);

  for (const { name, codec, value, hex } of vectors.values) {
    const reader = new Reader(bytes(hex));
    check(`decodes: ${name}`, [decode(codec, reader), reader.done], [value, true]);
    checkBytes(`encodes: ${name}`, encode(codec, value), hex);
  }
  for (const { name, codec, hex } of vectors.invalid) {
    let refused = false;
    try {
      decode(codec, new Reader(bytes(hex)));
    } catch {
      refused = true;
    }
    check(`refuses: ${name}`, refused, true);
  }

  const { userId, ticket, key, hello, welcome, firstInput, goodbye } = vectors.packets;
  checkBytes("hello", packets.hello(userId, ticket), hello);
  checkBytes("welcome", packets.welcomeKey(bytes(welcome)), key);
  checkBytes("first input", packets.input(userId, bytes(key), 1, { newest: 0, bits: 0 }, []), firstInput);
  checkBytes("goodbye", packets.goodbye(userId, bytes(key)), goodbye);

  const { schema, steps, acknowledgement } = vectors.stream;
  const inbox = new Inbox(schema);
  const replica = new Replica(schema);
  for (const step of steps) {
    const read = inbox.read(bytes(step.hex));
    if (read) replica.apply(read.update);
    const entities = {};
    const owners = {};
    for (const entity of replica.entities) {
      for (const { name } of schema.components.filter((component) => entity.has(component.name))) {
        const value = entity.get(name);
        entities[entity.id] = { ...entities[entity.id], [name]: value.cells ? [...value.cells] : value };
      }
      if (entity.owner) owners[entity.id] = entity.owner.id;
    }
    const events = replica.events.map(({ name, entity, value }) => ({ name, entity: entity.id, value }));
    check(step.name, [entities, owners, events], [step.entities, step.owners, step.events]);
    replica.endFrame();
  }
  check("acknowledgement", inbox.applied, acknowledgement);
  return checks;
}
