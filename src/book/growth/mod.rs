//! Growing the book by searches, and backing their values up.

mod dropout;
mod minimax;
