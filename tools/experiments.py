"""`python -m tools.experiments` plays the rounds whose charts the lessons start with."""

from escoba.experiments import RECORD, record

if __name__ == "__main__":
    RECORD.write_bytes(record().encode())
