"""The teacher's socket, and a pupil's with its limits."""

import asyncio

from escoba.pages.serving.sockets import DISPLACED, FULL, LARGE_MESSAGE, SEND_AGAIN, SOCKETS, Socket
from escoba.room.server import guards
from escoba.room.server.handlers import ForTeacher, InRoom
from escoba.room.server.visitors import PupilsTab, TeachersTab
from escoba.room.state.admission import Caller


class TeachersSocket(ForTeacher, Socket):
    pause = 0.3  # seconds between two drawings that no press caused

    @property
    def max_message_size(self) -> int:
        return LARGE_MESSAGE

    def open(self, *args: str, **kwargs: str) -> None:
        self.admit(TeachersTab(self.pages, args[0]))


class PupilsSocket(InRoom, Socket):
    presses: guards.Bucket  # which its device's tabs share

    def open(self, *args: str, **kwargs: str) -> None:
        admission = self.pages.room.admission
        self.live = admission.live
        if not (device := self.admitted_device()):
            return self.close(SEND_AGAIN)  # and the page then asks for the code
        own = [s for s in self.board.sockets if isinstance(s, PupilsSocket) and s.device == device]
        for socket in own[: 1 - guards.TABS]:
            socket.dismiss(DISPLACED)
        address, everyone = self.request.remote_ip, self.board.sockets
        near = sum(socket.request.remote_ip == address for socket in everyone)
        crowding = near >= guards.SOCKETS_AN_ADDRESS and not self.is_on_laptop()
        if crowding or len(everyone) >= SOCKETS:
            return self.close(FULL)
        fresh = guards.Bucket(guards.PRESSES, guards.PRESSES_A_SECOND)
        self.device, self.presses = device, own[0].presses if own else fresh
        return self.admit(PupilsTab(self.pages, args[0], admission, Caller(device, address or "")))

    def is_welcome(self) -> bool:
        return self.live is self.pages.room.present and self.admitted_device() is not None

    async def _answer(self, message: str | bytes) -> None:
        if self.device:
            await asyncio.sleep(self.presses.take())
            await super()._answer(message)
