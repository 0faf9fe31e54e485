/** Links name the server's public address, but the console may have been opened under another. */
export function onThisOrigin(link: string) {
  const { pathname, search } = new URL(link, location.href);
  return pathname + search;
}
