# A program's stdin: stored whole before it starts, or fed while it runs.

# A stored input is a read-only file in memory. So /dev/stdin opens, seeking works, and an unread input blocks nobody.
sub stored_input {
    my $file = memory_file();
    copy_in($file, $_[0]);
    fcntl $file, $F_ADD_SEALS, $ALL_SEALS and sysseek $file, 0, 0 or die "cannot seal the input: $!\n";
    utime 0, 0, $file or die "cannot date the input: $!\n";
    return { stdin => $file };
}

# How much of the input the program has read, or undef if that is unknown. A program that opens /dev/stdin leaves our
# offset at 0, but sets the time of access.
sub bytes_read {
    my ($input) = @_;
    return if $input->{live};
    my $offset = sysseek $input->{stdin}, 0, 1 or die "cannot seek in the input: $!\n";
    my $accessed = (stat $input->{stdin})[8];
    return $offset == 0 && $accessed ? undef : $offset + 0;
}

# A live input is a pipe. What does not fit in it yet waits in a file, the backlog, because our own memory would count
# against the next program.
sub live_input {
    pipe my $stdin, my $pipe or die "pipe: $!\n";
    return { live => 1, stdin => $stdin, pipe => $pipe, backlog => memory_file(), received => 0, fed => 0 };
}

# Acts on a packet that comes during a run. Returns false if the packet says to stop the program.
sub handle_packet {
    my ($input, $kind, $payload) = @_;
    return 0 if $kind eq "K";
    $input->{ended} = 1 if $kind eq "Z";
    write_all($input->{backlog}, $payload) or die "cannot hold the input: $!\n";
    $input->{received} += length $payload;
    close_if_fed($input);
    return 1;
}

sub feed_backlog {
    my ($input) = @_;
    my ($from, $to, $size) = (fileno $input->{backlog}, fileno $input->{pipe}, $input->{received} - $input->{fed});
    $input->{fed} += call(splice => $from, my $offset = pack("q", $input->{fed}), $to, 0, $size, $SPLICE_F_NONBLOCK);
    close_if_fed($input);
}

sub has_backlog { $_[0]{live} && $_[0]{fed} < $_[0]{received} }
sub close_if_fed { delete $_[0]{pipe} if $_[0]{ended} && !has_backlog($_[0]) }
sub memory_file { handle_of(call(memfd_create => my $name = "stdin", $MFD_CLOEXEC | $MFD_ALLOW_SEALING)) }

# Threads hand work to each other faster than we can look, so a program is idle only if two samples agree.
sub report_activity {
    my ($run) = @_;
    my ($activity, $received) = (activity($run->{input}), $run->{input}{received});
    my $sample = "$activity $received $run->{written}";
    reply("A", join " ", $sample eq ($run->{last_sample} // "") ? $activity : "busy", $received);
    $run->{last_sample} = $sample;
}

sub activity {
    my ($input) = @_;
    ioctl $input->{stdin}, $FIONREAD, my $count = "\0" x 4 or die "cannot look into a pipe: $!\n";
    my $unread = unpack("i", $count) || has_backlog($input);
    my @tasks = map { tasks($_) } descendants($$);
    my $states = join "", map { slurp("$_/stat") =~ /.*\) (\w)/s } @tasks;
    return "busy"   if $states =~ /[RD]/ || !@tasks;
    return "paused" if $unread || $states =~ /T/i || grep { slurp("$_/wchan") =~ /nanosleep/ } @tasks;
    return "waiting";
}
