// Bundle.cmake gives this every name that libtiff asks of libjbig. It is never called.
extern "C" void no_jbig() { __builtin_trap(); }
