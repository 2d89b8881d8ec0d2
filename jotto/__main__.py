from jotto.cli.main import main

main()
