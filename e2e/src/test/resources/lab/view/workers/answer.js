/** Answers a URL with what is there. */
self.onmessage = async ({ data }) =>
  postMessage(
    await fetch(data).then(
      (answer) => answer.text(),
      () => "refused",
    ),
  );
