"""Everything that imports Streamlit or Starlette, and every use of their internals."""
