# Following a run until it ends or passes a limit.

# Returns the limit that the program has passed, or nothing if it has ended.
sub watch {
    my ($run, $limit) = @_;
    my $input = $run->{input};
    my $next_sample = now() + $limit->{period};
    # A pidfd becomes readable when the program ends. Before Linux 5.3 there is none, and the next sample notices the
    # end.
    my $pidfd = syscall $call{pidfd_open}, $program, 0;
    my @ended = $pidfd < 0 ? () : handle_of($pidfd);
    while (1) {
        my $readable = select_bits(\*STDIN, @ended, values %{ $run->{pipes} });
        my $writable = has_backlog($input) ? select_bits($input->{pipe}) : "";
        select($readable, $writable, undef, max(0, $next_sample - now())) >= 0 or die "select: $!\n";
        feed_backlog($input) if length $writable && vec $writable, fileno $input->{pipe}, 1;
        return "wall" if vec($readable, fileno STDIN, 1) && !handle_packet($input, receive_packet());
        vec($readable, fileno $run->{pipes}{$_}, 1) and forward($run, $_) for keys %{ $run->{pipes} };
        1 while reap($WNOHANG) > 0;
        return if defined $status;
        return "output" if $run->{written} > $limit->{output};
        next if now() < $next_sample;

        sample($run);
        report_activity($run) if $input->{live};
        $next_sample = now() + $limit->{period};
        my $exceeded = exceeded_limit($run, $limit);
        return $exceeded if $exceeded;
        # Waiting for a processor on a busy machine is not held against the program, up to a point.
        my $wall = now() - $run->{start};
        return "wall" if $wall - $run->{queued} > $limit->{wall} || $wall > 10 * $limit->{wall};
    }
}

sub exceeded_limit {
    my ($run, $limit) = @_;
    return "output" if $run->{written} > $limit->{output};
    return "memory" if $run->{memory} > $limit->{memory};
    return "cpu"    if $run->{cpu} > $limit->{cpu};
    return "";
}

# Signals a program that is to be stopped, and gives it a moment to say on stderr where it was.
sub send_stop_signal {
    my ($run, $limit) = @_;
    kill $limit->{signal}, -$program;
    $run->{drop_stdout} = 1;
    local @$run{qw(start queued)} = (now(), 0);
    watch($run, { %$limit, wall => $limit->{grace}, cpu => $UNLIMITED, output => $UNLIMITED });
}

# Sends the harness one chunk of stdout (O) or stderr (E). Returns its size, which is 0 at the end of the pipe.
sub forward {
    my ($run, $kind) = @_;
    my $size = sysread($run->{pipes}{$kind}, my $chunk, $CHUNK_BYTES) // die "cannot read a pipe: $!\n";
    delete $run->{pipes}{$kind} if !$size;
    return $size if !$size || $run->{drop_stdout} && $kind eq "O";
    my $start = now();
    $run->{input}{live} ? reply($kind, $chunk) : reply_later($kind, $chunk);
    $run->{queued} += now() - $start;    # A harness that is slow to read holds the program up.
    $run->{written} += $size;
    return $size;
}

# Forwards what a dead tree has left in its pipes.
sub drain {
    my ($run, $most) = @_;
    for my $kind (keys %{ $run->{pipes} }) { 1 while $run->{written} <= $most && forward($run, $kind) }
}
