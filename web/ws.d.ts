/** As much of the package as the client uses. Its own types would bring Node's into the pages. */
declare module "ws" {
  export default WebSocket;
}
