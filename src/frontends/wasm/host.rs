//! What the module asks of the JavaScript around it.
#![allow(unsafe_code)]

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn emit(json: *const u8, json_length: usize, payload: *const u8, payload_length: usize);
    safe fn random_word() -> u32;
}

pub(super) fn tell(event: &Value, payload: &[u8]) {
    let json = event.to_string();
    emit(json.as_ptr(), json.len(), payload.as_ptr(), payload.len());
}

pub(super) fn random() -> ChaCha8Rng {
    ChaCha8Rng::from_seed(bytemuck::cast([(); 8].map(|()| random_word())))
}
