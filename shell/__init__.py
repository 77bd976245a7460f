"""Around the demos: the list of them, their controls and edits, and the Streamlit site that serves them."""

import os

# Our matrices are small, and on a busy server a pool of threads for each product made some runs ten times slower.
# It counts only if set before numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
