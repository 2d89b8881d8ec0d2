"""What is on the screen, as plain values that the terminal and the page only draw.

`values` declares a `Scene`. A `Stage` follows the events of a session, and a `SceneMaker` turns the
stage into a scene. `table` joins the two to a session on this machine. Menus and forms are plain
values too, which `menus` declares.
"""
