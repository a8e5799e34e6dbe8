"""The screens of the room: the pupils', the teacher's and the projector's."""
