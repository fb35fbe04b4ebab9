"""The HTTP routes beside the Streamlit pages: the teachers' behind tickets, and the students' apart."""
