from elevant.cli import main

main()
