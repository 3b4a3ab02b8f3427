//! What harvesters and other sites rely on.
