"""What any command needs of the machine: threads, a cluster, the terminal and safe writes."""
