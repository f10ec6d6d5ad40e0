# Thin wrappers of the system.

sub call {
    my $name = shift;
    my $result = syscall $call{$name}, @_;
    return $result >= 0 ? $result : die "$name: $!\n";
}

# Undoes what the user's `ulimit` has lowered, as far as we may. Returns the most that a program can have of each.
sub lift_limits {
    # Root may raise a hard limit. It does so only for the two that are set anew for each run.
    set_limit($_, $UNLIMITED) for qw(fsize stack);
    set_limit($_, (get_limit($_))[1]) or die "cannot lift $_: $!\n" for qw(fsize stack cpu data as);
    return map { ($_, (get_limit($_))[0]) } keys %RLIMIT;
}

sub get_limit {
    call(prlimit64 => 0, $RLIMIT{ $_[0] }, 0, my $soft_and_hard = "\0" x 16);
    return unpack "Q2", $soft_and_hard;
}

sub set_limit {
    my ($name, $value) = @_;
    return syscall($call{prlimit64}, 0, $RLIMIT{$name}, my $soft_and_hard = pack("Q2", $value, $value), 0) == 0;
}

sub now {
    call(clock_gettime => $CLOCK_MONOTONIC, my $time = "\0" x 16);
    my ($seconds, $nano) = unpack "q2", $time;
    return $seconds + $nano / 1e9;
}

sub select_bits {
    my $bits = "";
    vec($bits, fileno $_, 1) = 1 for @_;
    return $bits;
}

sub names_in {
    opendir my $folder, $_[0] or return;
    return grep { $_ ne "." && $_ ne ".." } readdir $folder;
}

sub slurp {
    open my $file, "<", $_[0] or return "";
    local $/;
    return <$file> // "";
}

sub mask_signals { call(rt_sigprocmask => $SIG_SETMASK, my $mask = $_[0], 0, 8) }
sub handle_of { open my $handle, "+<&=", $_[0] or die "cannot use a descriptor: $!\n"; $handle }
sub max { $_[0] > $_[1] ? $_[0] : $_[1] }
sub min { $_[0] < $_[1] ? $_[0] : $_[1] }
