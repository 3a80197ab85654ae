//! The engine's choices in the Swap2 opening.
