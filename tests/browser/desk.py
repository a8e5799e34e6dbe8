"""Use the teacher's page and a phone in a browser."""

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def control(page, key):
    return page.locator(f'[data-action="{key}"], [data-action^="{key}@"]').first


def press(page, *keys):
    for key in keys:
        if isinstance(key, str):
            control(page, key).click()
        else:
            control(page, key[0]).fill(key[1])


def unfold(page, key):
    if page.locator(f'details[data-key="{key}"]').get_attribute("open") is None:
        page.locator(f'details[data-key="{key}"] > summary').click()
