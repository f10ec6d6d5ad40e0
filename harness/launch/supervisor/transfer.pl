# Packets and files, to and from the harness.

sub receive_packet {
    my ($kind, $size) = unpack "a N", receive(5);
    return ($kind, receive($size));
}

# Reads exactly this many bytes from the harness, and exits if the harness is gone.
sub receive {
    my ($size, $bytes) = (@_, "");
    sysread STDIN, $bytes, $size - length $bytes, length $bytes or exit while length $bytes < $size;
    return $bytes;
}

sub reply {
    write_all(\*STDOUT, $unsent . pack "a N/a*", @_) or exit;
    $unsent = "";
}

# Holds a short output back until the next reply, since waking the harness for it alone is slow.
sub reply_later {
    return reply(@_) if length($unsent) + length($_[1]) > $PAGE_BYTES;
    $unsent .= pack "a N/a*", @_;
}

sub write_all {
    my ($handle, $bytes) = @_;
    substr $bytes, 0, syswrite($handle, $bytes) // (return 0), "" while length $bytes;
    return 1;
}

sub receive_file {
    my ($path, $size) = @_;
    mkdir substr $path, 0, pos $path while $path =~ m{/}g;    # If a mkdir fails, sysopen reports it.
    sysopen my $file, $path, $O_CREAT | $O_WRONLY, 0755 or die "cannot write $path: $!\n";
    copy_in($file, $size);
}

sub copy_in {
    my ($file, $left) = @_;
    for (; $left > 0; $left -= $CHUNK_BYTES) {
        write_all($file, receive(min($left, $CHUNK_BYTES))) or die "cannot write in $scratch: $!\n";
    }
}

sub send_files {
    my ($path) = @_;
    lstat $path or return;
    if (-d _) { send_files("$path/$_") for names_in($path) }
    elsif (-f _ && open my $file, "<", $path) {
        reply("N", $path);
        while (sysread($file, my $chunk, $CHUNK_BYTES) // die "cannot read $path: $!\n") { reply("D", $chunk) }
    }
}

# Empties a folder, and leaves it as the current one. It works by handles and follows no link, so nothing outside is
# touched. What cannot be removed is left: the next run then fails here, and is given to a fresh supervisor.
sub empty_folder {
    my ($folder) = @_;
    chmod 0700, $folder;
    chdir $folder or die "cannot enter the scratch folder: $!\n";
    for my $name (names_in(".")) {
        next if unlink $name;
        lstat $name and -d _ and chmod 0700, $name and opendir my $inner, $name or next;
        empty_folder($inner);
        chdir $folder or die "cannot leave a scratch folder: $!\n";
        rmdir $name;
    }
}
