const RETRY_MS = 700;

/** A WebSocket that keeps coming back. `handlers` maps each type of message, and "open" and "close", to a function. */
export function connect(path, handlers) {
  let socket;
  function open() {
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onopen = () => handlers.open?.();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      handlers[message.type]?.(message);
    };
    socket.onclose = () => {
      handlers.close?.();
      awaitServer();
    };
  }
  // After WebSockets have failed, browsers put off the next, Firefox by up to a minute. A fetch is not put off.
  function awaitServer() {
    setTimeout(() => fetch("/", { method: "HEAD" }).then(open, awaitServer), RETRY_MS);
  }
  open();
  return (type, fields = {}) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
  };
}
