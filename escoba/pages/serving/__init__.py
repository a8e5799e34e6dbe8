"""Pages on a WebSocket: what the app and the room have in common."""
