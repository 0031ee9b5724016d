//! `synth`
