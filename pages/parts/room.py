"""How students reach QGen: by the school's address, or by a laptop that is opened to its room."""

from datetime import UTC, datetime

import segno
import streamlit as st

from pages.parts.text import local_time, plain, problems_shown
from qgen_core.classes.codes import in_groups
from qgen_core.services import school
from qgen_core.web import students
from qgen_core.web.room import ROOM, networks

_IF_UNREACHABLE = """
1. Put the phones on the same Wi-Fi as this computer, not on mobile data.
2. If this computer asked whether Python may accept connections, allow it. If you missed that, allow it
   in the firewall's settings.
3. Many school and guest networks keep devices apart. Turn on a phone's hotspot, join it with this computer
   and the class, and open the room again.
4. Or use no network: under **Add answers**, take hand-in codes or a spreadsheet.
"""


def link(code: str) -> str:
    """Empty on a laptop whose room is closed."""
    base = school.public_address() if school.enabled() else ROOM.address
    return base and f"{base}{students.PREFIX}/{in_groups(code)}"


def qr_code(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(scale=10, light="white")


def controls() -> None:
    if school.enabled():
        return
    if ROOM.address:
        until = local_time(datetime.fromtimestamp(ROOM.closes_at, UTC))[-5:]
        st.caption(f"Open to this room until {until}. Phones reach the students’ page and nothing else.")
        st.button("Close the room", on_click=ROOM.close)
        with st.expander("If phones cannot reach it"):
            st.markdown(_IF_UNREACHABLE)
        return
    if ROOM.why_closed:
        st.warning(plain(ROOM.why_closed), icon=":material/wifi_off:")
    if not (found := networks()):
        st.info("This computer is on no network. Join the Wi-Fi, or use hand-in codes under Add answers.")
        return
    st.write("Phones on the same Wi-Fi can answer once you open this computer to the room, for two hours.")
    network = found[0]
    if len(found) > 1:
        network = st.selectbox("Network", found, format_func=lambda each: f"{each.name} ({each.address})")
    if st.button("Open to this room", type="primary", icon=":material/wifi:"):
        with problems_shown():
            ROOM.open(network)
            st.rerun()
