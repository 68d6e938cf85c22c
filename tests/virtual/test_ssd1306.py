from contextlib import closing
from random import Random

import pytest
from PIL import Image

from table.devices.oleds import Oleds
from table.virtual.ssd1306 import Ssd1306


def test_the_drivers_bytes_decode_to_the_picture_it_was_given():
    chip, picture = Ssd1306(), Image.frombytes("1", (128, 64), Random(1).randbytes(1024))
    with closing(Oleds([chip])) as oleds:
        oleds.show({0: picture})
        assert chip.picture().tobytes() == picture.tobytes()


def test_it_is_dark_without_the_charge_pump_and_upside_down_without_the_mirrors():
    chip = Ssd1306()
    chip.write_i2c_block_data(0x3C, 0x00, [0xAF, 0x20, 0x00])
    for block in range(32):
        chip.write_i2c_block_data(0x3C, 0x40, [block == 0] + [0] * 31)
    assert chip.picture().getbbox() is None
    chip.write_i2c_block_data(0x3C, 0x00, [0x8D, 0x14])
    assert chip.picture().getbbox() == (127, 63, 128, 64)


@pytest.mark.parametrize(
    ("transfer", "error"),
    [
        ((0x3D, 0x00, [0xAF]), OSError),
        ((0x3C, 0x00, [0xAD]), ValueError),
        ((0x3C, 0x00, [0xA8, 0x1F]), ValueError),
        ((0x3C, 0x40, [0]), ValueError),
        ((0x3C, 0x00, [0xAF] * 33), ValueError),
    ],
)
def test_it_refuses_what_it_cannot_vouch_for(transfer, error):
    with pytest.raises(error):
        Ssd1306().write_i2c_block_data(*transfer)
