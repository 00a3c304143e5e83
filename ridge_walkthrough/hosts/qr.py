"""A link as a QR code."""

import segno

MAX_LINK = 1500  # bytes: a QR code of more cannot be read across a room


def qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
