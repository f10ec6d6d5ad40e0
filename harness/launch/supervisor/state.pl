# What a program can leave behind in a sandbox once its processes are dead.

# Returns bytes that change when a program has left anything that a later one could meet.
sub sandbox_state {
    return join "\0", (
        # A folder's status has its size, its mode, and the time of its last change to the nanosecond.
        map({ file_status($_) } qw(/tmp /dev/shm /dev/mqueue)),
        # We change the scratch folder ourselves. What could not be removed counts, and so does an access list.
        names_in($scratch),
        syscall($call{listxattr}, my $path = $scratch, 0, 0),
        # System V objects, the kernel's keys, and traffic on the loopback, after which a port may stay taken.
        map({ slurp("/proc/$_") } qw(sysvipc/shm sysvipc/sem sysvipc/msg key-users net/dev)),
        # A program may change our limits, priority, scheduling policy and processors, which every run inherits.
        slurp("/proc/$$/limits"),
        (split " ", slurp("/proc/$$/stat") =~ s/.*\)//sr)[16, 38],
        slurp("/proc/$$/status") =~ /^Cpus_allowed:(.*)/m,
    );
}

sub file_status {
    my ($path, $status) = (@_, "\0" x 256);
    syscall $call{newfstatat}, $AT_FDCWD, $path, $status, 0;
    return $status;
}
