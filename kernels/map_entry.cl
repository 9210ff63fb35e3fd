// The kernel round a user's `element` function. It comes last in a module of its own, which is compiled at run time.

KERNEL(map)(WORK, BUFFER(const Value, source), BUFFER(Result, target), u64 first) {
    FOR_EACH_THREAD (i) {
        target[target_offset + i] = element(source[source_offset + i], (i64)(first + i));
    }
}
